using System;
using Gesso.Native;
using UnityEngine;
using static Gesso.Native.Api;

namespace Gesso
{
    /// <summary>Scrolls one child, which keeps its own size and anchors. Its pivot moves to the start.</summary>
    [AddComponentMenu("UI/Gesso/Scroll View")]
    public sealed unsafe class ScrollView : ScrollingView
    {
        [Tooltip("A child of this object.")]
        public RectTransform content;
        public bool horizontal;
        public bool vertical = true;

        readonly Handle[] scrollers = new Handle[2];
        [NonSerialized] Vector2 viewportSize, contentSize;
        [NonSerialized] (bool, bool, bool, bool, float, float) madeWith;

        /// <summary>The point of the content at the viewport's top left, with y down.</summary>
        public Vector2 Offset => new Vector2((float)States[0].offset, (float)States[1].offset);

        public void ScrollTo(Vector2 offset, bool smooth = false)
        {
            GessoLayout.Flush();
            SendSizes();
            for (int axis = 0; axis < 2; axis++)
                Act(axis, (uint)(smooth ? GESSO_SCROLL_GLIDE : GESSO_SCROLL_JUMP), offset[axis]);
        }

        protected override void OnDestroy()
        {
            foreach (Handle scroller in scrollers)
                scroller?.Dispose();
        }

        private protected override bool Scrolls(int axis) => content != null && (axis == 0 ? horizontal : vertical);

        private protected override int Act(int axis, uint action, double value, gesso_scroll_state* state) =>
            gesso_scroller_act(Scroller(axis), action, value, state);

        private protected override bool Present()
        {
            SendSizes();
            if (!IsDirty || content == null)
                return false;
            IsDirty = false;
            // So that content which grows later in the frame stays where it is.
            var pivot = new Vector2(horizontal ? 0 : content.pivot.x, vertical ? 1 : content.pivot.y);
            if (content.pivot != pivot)
                content.pivot = pivot;
            Vector2 corner = (Vector2)content.localPosition + Corner(content) * content.localScale;
            Vector2 step = Corner(Viewport) + new Vector2(-Offset.x, Offset.y) - corner;
            step *= new Vector2(horizontal ? 1 : 0, vertical ? 1 : 0);
            TopLeft.Move(content, content.anchoredPosition + step);
            return true;
        }

        static Vector2 Corner(RectTransform box) => new Vector2(box.rect.min.x, box.rect.max.y);

        void SendSizes()
        {
            if (content == null)
                return;
            Vector2 outer = Viewport.rect.size, inner = content.rect.size * content.localScale;
            bool feelsNew = feel.Settings != madeWith;
            if (outer == viewportSize && inner == contentSize && !feelsNew)
                return;
            (viewportSize, contentSize, madeWith) = (outer, inner, feel.Settings);
            for (int axis = 0; axis < 2; axis++)
            {
                if (feelsNew)
                {
                    scrollers[axis]?.Dispose();
                    scrollers[axis] = null;
                }
                float range = Math.Max(0, inner[axis] - outer[axis]);
                Check(gesso_scroller_set_range(Scroller(axis), 0, range, outer[axis], 0));
                if (feelsNew)
                    Act(axis, GESSO_SCROLL_JUMP, States[axis].offset);
                else
                    Act(axis, GESSO_SCROLL_ADVANCE); // By no time, to read the new range.
            }
        }

        IntPtr Scroller(int axis)
        {
            if (scrollers[axis] == null)
            {
                var def = new gesso_scroller_def { feel = feel.ToNative() };
                IntPtr pointer;
                Check(gesso_create_scroller(GESSO_ABI, &def, &pointer));
                scrollers[axis] = new Handle(pointer, scroller => gesso_destroy_scroller(scroller));
            }
            return scrollers[axis].Pointer;
        }
    }
}
