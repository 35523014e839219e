"""Rules as people speak them. The wording is all in english.lark."""
