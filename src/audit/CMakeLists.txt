gesso_module(audit USES unity_import raster text document LIBRARIES fmt::fmt)
