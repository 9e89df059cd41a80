gesso_module(document USES layout LIBRARIES deps::rapidjson fmt::fmt FastFloat::fast_float)
