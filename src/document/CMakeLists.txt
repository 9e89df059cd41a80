gesso_module(document USES canvas ugui assets text LIBRARIES deps::rapidjson fmt::fmt FastFloat::fast_float)
