using Gesso.Native;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Gesso.Native.Api;

namespace Gesso
{
    /// <summary>
    /// Passes the pointer, the wheel, scrollbars and time to native scrollers. Its own RectTransform is the viewport.
    /// Axis 0 runs right and axis 1 runs down.
    /// </summary>
    [DisallowMultipleComponent, RequireComponent(typeof(RectTransform), typeof(RectMask2D))]
    public abstract class ScrollingView : UIBehaviour, IPlacesChildren, IInitializePotentialDragHandler,
        IBeginDragHandler, IDragHandler, IEndDragHandler, IScrollHandler
    {
        /// <summary>A fling's speed is averaged over about this many seconds.</summary>
        const float SpeedMemory = 0.05f;

        public ScrollFeel feel = new ScrollFeel();
        [Tooltip("Read when the view is enabled.")]
        public Scrollbar horizontalScrollbar, verticalScrollbar;

        private protected readonly gesso_scroll_state[] States = new gesso_scroll_state[2];
        private protected bool IsDirty;

        UnityAction<float> followHorizontal, followVertical;
        int? pointer;
        bool isFirstFrame;
        Vector2 lastPoint, dragged, speed;

        public bool IsMoving => States[0].motion != GESSO_MOTION_STILL || States[1].motion != GESSO_MOTION_STILL;

        private protected RectTransform Viewport => (RectTransform)transform;

        private protected abstract bool Scrolls(int axis);
        private protected abstract unsafe int Act(int axis, uint action, double value, gesso_scroll_state* state);
        /// <summary>Brings the content up to date. Says whether anything may have moved.</summary>
        private protected abstract bool Present();

        private protected unsafe void Act(int axis, uint action, double value = 0)
        {
            if (!Scrolls(axis))
                return;
            fixed (gesso_scroll_state* state = &States[axis])
                Check(Act(axis, action, value, state));
            IsDirty = true;
        }

        void ActOnBoth(uint action, Vector2 value)
        {
            Act(0, action, value.x);
            Act(1, action, value.y);
        }

        protected override void OnEnable()
        {
            // Without a graphic, a drag could not start between the children.
            if (!TryGetComponent(out Graphic _))
                gameObject.AddComponent<RaycastBlock>();
            if (horizontalScrollbar != null)
                horizontalScrollbar.onValueChanged.AddListener(followHorizontal ??= value => Follow(0, value));
            if (verticalScrollbar != null)
                verticalScrollbar.onValueChanged.AddListener(followVertical ??= value => Follow(1, value));
            IsDirty = isFirstFrame = true;
        }

        protected override void OnDisable()
        {
            if (horizontalScrollbar != null && followHorizontal != null)
                horizontalScrollbar.onValueChanged.RemoveListener(followHorizontal);
            if (verticalScrollbar != null && followVertical != null)
                verticalScrollbar.onValueChanged.RemoveListener(followVertical);
            if (pointer != null)
                Release(Vector2.zero);
        }

        // Cells cannot be switched on or off inside uGUI's rebuild, so this cannot wait for it.
        protected void LateUpdate()
        {
            if (isFirstFrame)
                GessoLayout.Flush(); // It may size the viewport.
            isFirstFrame = false;
            float seconds = Time.unscaledDeltaTime;
            if (pointer != null && seconds > 0)
                (speed, dragged) = (Vector2.Lerp(speed, dragged / seconds, seconds / SpeedMemory), Vector2.zero);
            if (IsMoving)
                ActOnBoth(GESSO_SCROLL_ADVANCE, Vector2.one * seconds);
            if (!Present())
                return;
            ShowOnBar(0);
            ShowOnBar(1);
        }

        // A touch stops a fling.
        public void OnInitializePotentialDrag(PointerEventData eventData)
        {
            if (eventData.button != PointerEventData.InputButton.Left || pointer != null || !IsMoving)
                return;
            ActOnBoth(GESSO_SCROLL_GRAB, Vector2.zero);
            Release(Vector2.zero);
        }

        public void OnBeginDrag(PointerEventData eventData)
        {
            if (eventData.button != PointerEventData.InputButton.Left || pointer != null)
                return;
            lastPoint = PointOf(eventData, eventData.position);
            GameObject outer = Outer<IDragHandler>();
            if (outer != null && !Scrolls(MainAxis(lastPoint - PointOf(eventData, eventData.pressPosition))))
            {
                eventData.pointerDrag = outer;
                ExecuteEvents.Execute(outer, eventData, ExecuteEvents.beginDragHandler);
                return;
            }
            (pointer, dragged, speed) = (eventData.pointerId, Vector2.zero, Vector2.zero);
            ActOnBoth(GESSO_SCROLL_GRAB, Vector2.zero);
        }

        public void OnDrag(PointerEventData eventData)
        {
            if (!IsHeldBy(eventData))
                return;
            Vector2 point = PointOf(eventData, eventData.position), step = lastPoint - point;
            (lastPoint, dragged) = (point, dragged + step);
            ActOnBoth(GESSO_SCROLL_DRAG, step);
        }

        public void OnEndDrag(PointerEventData eventData)
        {
            if (IsHeldBy(eventData))
                Release(speed);
        }

        public void OnScroll(PointerEventData eventData)
        {
            // As in ScrollRect, a positive delta goes back on both axes.
            Vector2 distance = eventData.scrollDelta * -feel.wheelStep;
            int axis = MainAxis(distance);
            GameObject outer = Scrolls(axis) ? null : Outer<IScrollHandler>();
            if (outer != null)
                ExecuteEvents.Execute(outer, eventData, ExecuteEvents.scrollHandler);
            else // A plain wheel also turns a view that only scrolls sideways.
                Act(Scrolls(axis) ? axis : 1 - axis, GESSO_SCROLL_WHEEL, distance[axis]);
        }

        bool IsHeldBy(PointerEventData data) =>
            pointer == data.pointerId && data.button == PointerEventData.InputButton.Left;

        void Release(Vector2 velocity)
        {
            pointer = null;
            ActOnBoth(GESSO_SCROLL_RELEASE, velocity);
        }

        static int MainAxis(Vector2 step) => Mathf.Abs(step.x) > Mathf.Abs(step.y) ? 0 : 1;

        GameObject Outer<T>() where T : IEventSystemHandler =>
            transform.parent == null ? null : ExecuteEvents.GetEventHandler<T>(transform.parent.gameObject);

        Vector2 PointOf(PointerEventData data, Vector2 screen)
        {
            bool hits = RectTransformUtility.ScreenPointToLocalPointInRectangle(
                Viewport, screen, data.pressEventCamera, out Vector2 point);
            return hits ? new Vector2(point.x, -point.y) : lastPoint;
        }

        Scrollbar Bar(int axis) => axis == 0 ? horizontalScrollbar : verticalScrollbar;

        /// <summary>Turns a bar's value into the share scrolled, and back.</summary>
        float Share(int axis, float value) =>
            Bar(axis).direction is Scrollbar.Direction.BottomToTop or Scrollbar.Direction.RightToLeft
                ? 1 - value : value;

        double Range(int axis) => States[axis].high - States[axis].low;

        void Follow(int axis, float value) =>
            Act(axis, GESSO_SCROLL_JUMP, States[axis].low + Range(axis) * Share(axis, value));

        void ShowOnBar(int axis)
        {
            if (Bar(axis) == null || !double.IsFinite(Range(axis)))
                return;
            double range = Range(axis), viewport = Viewport.rect.size[axis];
            double scrolled = range > 0 ? System.Math.Clamp((States[axis].offset - States[axis].low) / range, 0, 1) : 0;
            Bar(axis).size = range > 0 ? (float)(viewport / (viewport + range)) : 1;
            Bar(axis).SetValueWithoutNotify(Share(axis, (float)scrolled));
        }
    }
}
