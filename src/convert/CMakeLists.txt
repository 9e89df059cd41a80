gesso_module(convert USES report)
