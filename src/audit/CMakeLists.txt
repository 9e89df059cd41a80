gesso_module(audit USES unity_usage raster text document LIBRARIES fmt::fmt deps::rapidjson)
