gesso_bench_suite(batch gesso_batch)
