gesso_test(document gesso::document)
