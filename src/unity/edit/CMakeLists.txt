gesso_module(unity_edit USES unity_files LIBRARIES fmt::fmt)
