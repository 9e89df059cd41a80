gesso_module(audit USES unity_import raster document LIBRARIES fmt::fmt)
