gesso_test(core gesso_core)
