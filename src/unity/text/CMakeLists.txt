gesso_module(unity_text USES unity_files assets text LIBRARIES PkgConfig::UTF8PROC fmt::fmt FastFloat::fast_float)
