gesso_test(document gesso::document gesso::raster)
