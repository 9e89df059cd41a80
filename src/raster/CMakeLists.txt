gesso_module(raster USES core LIBRARIES hwy::hwy PNG::PNG)
