gesso_test(fix gesso_fix gesso_cli_host)
