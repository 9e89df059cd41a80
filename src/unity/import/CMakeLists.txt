gesso_module(unity_import USES ugui canvas unity_files unity_text assets LIBRARIES fmt::fmt)
