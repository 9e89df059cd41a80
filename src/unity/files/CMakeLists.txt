gesso_module(unity_files LIBRARIES fmt::fmt FastFloat::fast_float deps::utfcpp hwy::hwy)
