gesso_module(ugui USES core EMBEDDABLE)
