gesso_module(batch USES core EMBEDDABLE)
