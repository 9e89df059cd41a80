gesso_test(capi gesso::gesso)
