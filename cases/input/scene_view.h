/* How a scene's figures show its body. */
#ifndef CASES_SCENE_VIEW_H
#define CASES_SCENE_VIEW_H

#include "cases/input/scene.h"
#include "reports/surface.h"

struct scene_view {
    camera direction;
    double magnify; /* 0 where it is not given */
};

static inline camera view_direction(const scene *of) {
    return of->view ? of->view->direction : (camera){{0}};
}

static inline bool view_sets_magnification(const scene *of) {
    return of->view && of->view->magnify > 0;
}

static inline double view_magnification(const scene *of) {
    return view_sets_magnification(of) ? of->view->magnify : 1;
}

#endif
