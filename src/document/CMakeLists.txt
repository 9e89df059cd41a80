gesso_module(document USES canvas assets text LIBRARIES deps::rapidjson fmt::fmt FastFloat::fast_float)
