"""The subcommands of `/character`."""
