from mcref.cli.main import run

run()
