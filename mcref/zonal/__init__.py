"""The zonal game: its search, verdicts, solver, bots and quiz. `mcref.variants.zonal` is its plugin."""
