find_package(ZLIB REQUIRED)
gesso_module(fix USES audit unity_edit unity_usage LIBRARIES fmt::fmt ZLIB::ZLIB)
