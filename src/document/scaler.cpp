#include "ugui/scaler.hpp"

#include "document/node_keys.hpp"

namespace gesso {

using namespace document;

float Scaler::scale_for(Vec2 pixels) const {
    const ugui::CanvasScaler scaler{.mode = reference != Vec2{} ? ugui::ScaleMode::ScaleWithScreenSize
                                                                : ugui::ScaleMode::ConstantPixelSize,
                                    .scale_factor = factor,
                                    .reference_resolution = reference,
                                    .match = static_cast<ugui::ScreenMatch>(match),
                                    .match_height = match_height};
    return ugui::scale_canvas(scaler, pixels, 0, false).factor;
}

Scaler document_scaler(std::string_view json) {
    rapidjson::Document parsed;
    DocumentKeys top;
    constexpr unsigned flags = rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag;
    const bool is_read = parsed.Parse<flags>(json.data(), json.size()).IsObject() && !read_keys(parsed, top);
    return is_read ? top.scaler.value_or(ScalerKeys()) : Scaler();
}

std::string with_scaler(std::string document, const Scaler& scaler) {
    ScalerKeys keys{scaler};
    const size_t root = document.find(R"("root":)");
    if (const std::string members = write_keys(keys); !members.empty() && root != std::string::npos) {
        document.insert(root, R"("scaler": {)" + members + "}, ");
    }
    return document;
}

} // namespace gesso
