gesso_test(rules gesso_report gesso_cli_host)
