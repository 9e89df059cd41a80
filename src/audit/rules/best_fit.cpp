#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "best-fit",
    .summary = "Best Fit on a Text",
    .finds = "A legacy Text with Best Fit on, a dynamic font and more than one size to choose from. The price is the "
             "sizes that a search by halves tries.",
    .why = "Each change of the text or its rectangle lays it out at one size after another. Every size that ends up in "
           "use also adds its glyphs to the font texture, and when that texture is rebuilt so is every Text that uses "
           "the font.",
    .marker = "`Canvas.SendWillRenderCanvases`, with `Font.CacheFontForText` below it.",
    .before = "A title with Best Fit from 10 to 40, whose text fits at 40.",
    .after =
        "Best Fit off and Font Size 40. Text of unknown length can use TextMeshPro, whose glyphs serve every size.",
};

void check_state(Inspection& in) {
    for (const Instances& texts :
         in.find([&](uint32_t object) { return unity::best_fit_of(in.screen, object).field; })) {
        const unity::BestFit fit = unity::best_fit_of(in.screen, texts.first());
        const auto sizes_tried = static_cast<int64_t>(std::ceil(std::log2(fit.greatest - fit.least + 1)));
        in.report(texts.line, texts.first(), {.rebuilt = sizes_tried * std::ssize(texts.objects)},
                  fmt::format("`{}` searches sizes {} to {} on each change; the saved text {} {}, so {}",
                              in.name(texts.first()), fit.least, fit.greatest, fit.is_unused() ? "fits at" : "comes to",
                              fit.chosen,
                              fit.is_unused() ? "unless scripts set longer text, use that size and turn Best Fit off"
                                              : "fix the size or use TextMeshPro"));
    }
}

} // namespace

extern const Rule best_fit{.page = page, .check_state = check_state};

} // namespace gesso::audit
