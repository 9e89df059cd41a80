gesso_test(ugui gesso_ugui)
