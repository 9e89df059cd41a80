#include "raster/overdraw.hpp"

#include "raster/patches.hpp"

#include <bit>
#include <numeric>

namespace gesso::raster {
namespace {

/// The stencil without its pixels: for each bit, the boxes of the masks that are pushed and not yet popped.
class MaskBoxes {
public:
    /// The part of `box` in which the test may pass.
    PixelBox passing(const Stencil& stencil, PixelBox box) const {
        for (unsigned bits = stencil.reference & stencil.read_mask; bits != 0; bits &= bits - 1) {
            PixelBox inside;
            for (const PixelBox& mask : masks_[std::countr_zero(bits)]) {
                inside = inside.united(mask.intersected(box));
            }
            box = inside;
        }
        return box;
    }

    void write(const Stencil& stencil, const PixelBox& box) {
        // A bit that is tested is written back as it was.
        for (unsigned bits = stencil.write_mask & ~stencil.read_mask; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            if ((stencil.reference >> bit & 1) != 0) {
                masks_[bit].push_back(box);
            } else {
                std::erase_if(masks_[bit], [&](const PixelBox& mask) { return mask.intersected(box) == mask; });
            }
        }
    }

private:
    std::array<std::vector<PixelBox>, 8> masks_;
};

/// Calls `visit(element, patch)` for each patch that has fragments, with its box cut to them.
void each_patch(const DrawList& list, const PixelBox& screen, const auto& visit) {
    PatchReader reader(list, screen);
    MaskBoxes masks;
    for (const Draw& draw : list.draws) {
        for (reader.start(draw); reader.next();) {
            const PixelBox passing = masks.passing(draw.stencil, reader.box());
            if (passing.empty()) {
                continue;
            }
            masks.write(draw.stencil, passing);
            for (Patch& patch : reader.patches()) {
                patch.box = patch.box.intersected(passing);
                if (!patch.box.empty()) {
                    visit(reader.element(), patch);
                }
            }
        }
    }
}

uint64_t fragments_of(const Patch& patch) {
    if (patch.is_rectangle) {
        return patch.box.area();
    }
    uint64_t fragments = 0;
    for (int row = patch.box.top; row < patch.box.bottom; ++row) {
        const Span span = patch.span(row);
        fragments += span.right - span.left;
    }
    return fragments;
}

} // namespace

Overdraw count_overdraw(const DrawList& list, int width, int height, std::vector<uint64_t>* by_element) {
    if (by_element != nullptr) {
        by_element->assign(list.elements.items.size(), 0);
    }
    const PixelBox screen{0, 0, width, height};
    Overdraw overdraw;
    if (screen.empty()) {
        return overdraw;
    }
    each_patch(list, screen, [&](uint32_t element, const Patch& patch) {
        const uint64_t fragments = fragments_of(patch);
        overdraw.fragments += fragments;
        if (by_element != nullptr) {
            (*by_element)[element] += fragments;
        }
    });
    overdraw.ratio = static_cast<double>(overdraw.fragments) / static_cast<double>(screen.area());
    return overdraw;
}

std::vector<uint32_t> overdraw_map(const DrawList& list, int width, int height) {
    const PixelBox screen{0, 0, width, height};
    if (screen.empty()) {
        return {};
    }
    // A span adds one where it starts and takes one off where it ends, so a running sum gives the counts.
    std::vector<uint32_t> counts(screen.area() + 1);
    each_patch(list, screen, [&](uint32_t, const Patch& patch) {
        for (int row = patch.box.top; row < patch.box.bottom; ++row) {
            const Span span = patch.span(row);
            ++counts[static_cast<size_t>(row) * width + span.left];
            --counts[static_cast<size_t>(row) * width + span.right];
        }
    });
    counts.pop_back();
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

} // namespace gesso::raster
