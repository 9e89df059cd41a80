gesso_module(layout EMBEDDABLE USES core)
