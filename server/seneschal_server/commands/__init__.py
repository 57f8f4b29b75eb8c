"""One module per group of subcommands; `cli.COMMANDS` lists them."""
