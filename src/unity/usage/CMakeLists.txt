gesso_module(unity_usage USES unity_import LIBRARIES fmt::fmt)
