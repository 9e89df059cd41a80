gesso_module(report USES audit LIBRARIES fmt::fmt deps::rapidjson deps::utfcpp PkgConfig::UTF8PROC)
