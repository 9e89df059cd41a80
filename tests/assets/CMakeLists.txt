gesso_test(assets gesso_assets)
