gesso_test(canvas gesso_canvas gesso_raster)
