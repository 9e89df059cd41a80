gesso_module(canvas USES core layout batch EMBEDDABLE)
