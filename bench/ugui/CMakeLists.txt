gesso_bench_suite(ugui gesso_ugui gesso_layout)
