gesso_test(policies gesso_audit gesso_cli_host)
