#include <gesso/gesso.h>
#include <stdio.h>

int main(void) {
    gesso_context* ui;
    gesso_node body;
    gesso_rect rect;
    if (gesso_create_layout(GESSO_ABI, NULL, &ui) != GESSO_OK) {
        return 1;
    }
    gesso_style window = gesso_default_style(), child = gesso_default_style();
    window.width = window.height = (gesso_size){GESSO_UNIT_PIXELS, 400};
    window.padding = (gesso_edges){40, 8, 8, 8};
    child.width = child.height = (gesso_size){GESSO_UNIT_FILL, 1};
    gesso_set_style(ui, gesso_root(), &window);
    gesso_add(ui, gesso_root(), &child, &body);
    gesso_update(ui, NULL, NULL);
    gesso_get_rects(ui, &body, &rect, 1);
    printf("%g %g %g %g\n", rect.x, rect.y, rect.width, rect.height);
    return gesso_destroy(ui);
}
