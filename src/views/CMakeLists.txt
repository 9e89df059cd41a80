gesso_module(views USES canvas EMBEDDABLE)
