// Dear ImGui's widgets in a Gesso layout, beside the inspector. Resize the shop, or edit its nodes.
#include <gesso/builder.hpp>
#include <gesso/imgui.hpp>

#include <SDL.h>
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>

#include <array>

using namespace gesso;

namespace {

constexpr std::array wares{"Sword", "Shield", "Bow", "Arrows", "Helm", "Boots", "Potion", "Rope", "Lantern", "Map"};

class Shop {
public:
    Shop() {
        const auto page = build(layout).name("Shop").size(fill(), fill()).gap(8);
        const auto bar = page.row("Bar").width(fill()).gap(8).align(Align::Center);
        title_ = bar.box("Title");
        search_ = bar.box("Search").width(fill());
        const auto grid = page.grid("repeat(auto-fill, minmax(90, 1fr))").name("Wares").width(fill()).gap(6);
        for (size_t ware = 0; ware < wares.size(); ++ware) {
            tiles_[ware] = grid.box(wares[ware]).size(fill(), aspect(1.5F));
        }
        note_ = page.box("Note").width(fill());
        page.spacer();
        const auto footer = page.row("Footer").width(fill()).justify(Justify::Between).align(Align::Center);
        gold_ = footer.box("Gold");
        buy_ = footer.box("Buy").size(percent(30), 32);
    }

    /// Returns where the layout lies on the screen.
    Vec2 draw() {
        const imgui::Area area(layout);
        if (const auto cell = area.cell(title_)) {
            ImGui::TextUnformatted("Find");
        }
        if (const auto cell = area.cell(search_); cell && filter_.Draw("##search")) {
            for (size_t ware = 0; ware < wares.size(); ++ware) {
                Builder(layout, tiles_[ware])
                    .placement(filter_.PassFilter(wares[ware]) ? Placement::Flow : Placement::Collapsed);
            }
        }
        for (size_t ware = 0; ware < wares.size(); ++ware) {
            if (const auto cell = area.cell(tiles_[ware]); cell && ImGui::Button(wares[ware], cell.size())) {
                chosen_ = ware;
            }
        }
        if (const auto cell = area.cell(note_)) {
            ImGui::Text("%s: as good as new, and ten pieces of gold like everything else here.", wares[chosen_]);
        }
        if (const auto cell = area.cell(gold_)) {
            ImGui::Text("%d gold", purse_);
        }
        if (const auto cell = area.cell(buy_); cell && ImGui::Button("Buy", cell.size()) && purse_ >= 10) {
            purse_ -= 10;
        }
        return area.origin();
    }

    Layout layout;

private:
    NodeId title_, search_, note_, gold_, buy_;
    std::array<NodeId, wares.size()> tiles_;
    ImGuiTextFilter filter_;
    size_t chosen_ = 0;
    int purse_ = 120;
};

bool begin_window(const char* title, float x, float width) {
    ImGui::SetNextWindowPos({x, 16}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({width, 448}, ImGuiCond_Once);
    return ImGui::Begin(title);
}

} // namespace

int main(int /*count*/, char** /*words*/) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(1068, 480, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        SDL_Log("No window: %s", SDL_GetError());
        return 1;
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForSDLRenderer(window);
    ImGui_ImplSDLRenderer_Init(renderer);

    Shop shop;
    imgui::Inspector inspector;
    Vec2 origin;
    for (bool quits = false; !quits;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            ImGui_ImplSDL2_ProcessEvent(&event);
            quits |= event.type == SDL_QUIT;
        }
        ImGui_ImplSDLRenderer_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        if (begin_window("Shop", 16, 420)) {
            origin = shop.draw();
        }
        ImGui::End();
        if (begin_window("Inspector", 452, 600)) {
            inspector.draw(shop.layout, origin);
        }
        ImGui::End();
        ImGui::Render();
        SDL_SetRenderDrawColor(renderer, 42, 48, 66, 255);
        SDL_RenderClear(renderer);
        ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
        SDL_RenderPresent(renderer);
    }
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_Quit();
}
