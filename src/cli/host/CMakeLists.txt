gesso_module(cli_host LIBRARIES Threads::Threads)
