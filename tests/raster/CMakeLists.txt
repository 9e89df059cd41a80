gesso_test(raster gesso_raster gesso_assets)
