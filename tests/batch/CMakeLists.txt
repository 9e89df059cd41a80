gesso_test(batch gesso_batch)
