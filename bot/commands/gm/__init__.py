"""The subcommands of `/gm`."""
