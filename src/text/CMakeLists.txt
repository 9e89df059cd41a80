gesso_module(text USES core assets LIBRARIES PkgConfig::SHAPING)
