gesso_module(core EMBEDDABLE)
