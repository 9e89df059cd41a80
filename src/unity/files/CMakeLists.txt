gesso_module(unity_files USES assets LIBRARIES fmt::fmt FastFloat::fast_float deps::utfcpp hwy::hwy)
