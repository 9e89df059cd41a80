gesso_test(views gesso_views gesso_raster)
