"""The subcommands of `/campaign`."""
