using System;
using System.Collections.Generic;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    public interface ILayoutElement
    {
        void CalculateLayoutInputHorizontal();
        void CalculateLayoutInputVertical();
        float minWidth { get; }
        float preferredWidth { get; }
        float flexibleWidth { get; }
        float minHeight { get; }
        float preferredHeight { get; }
        float flexibleHeight { get; }
        int layoutPriority { get; }
    }

    public interface ILayoutController
    {
        void SetLayoutHorizontal();
        void SetLayoutVertical();
    }

    public interface ILayoutGroup : ILayoutController { }
    public interface ILayoutSelfController : ILayoutController { }
    public interface ILayoutIgnorer { bool ignoreLayout { get; } }

    public enum CanvasUpdate { Prelayout, Layout, PostLayout, PreRender }

    public interface ICanvasElement
    {
        Transform transform { get; }
        void Rebuild(CanvasUpdate executing);
        void LayoutComplete();
        void GraphicUpdateComplete();
        bool IsDestroyed();
    }

    /// <summary>As in uGUI, what is registered during a stage misses the stages before it.</summary>
    public static class CanvasUpdateRegistry
    {
        static readonly List<ICanvasElement> Queue = new List<ICanvasElement>();
        static readonly HashSet<ICanvasElement> Queued = new HashSet<ICanvasElement>();
        static bool isRebuilding;

        static CanvasUpdateRegistry() => Canvas.willRenderCanvases += () =>
        {
            isRebuilding = true;
            for (var stage = CanvasUpdate.Prelayout; stage <= CanvasUpdate.PostLayout; stage++)
            {
                for (int i = 0; i < Queue.Count; i++)
                {
                    if (!Queue[i].IsDestroyed())
                        Queue[i].Rebuild(stage);
                }
            }
            Queue.ForEach(element => element.LayoutComplete());
            Clear();
            isRebuilding = false;
        };

        internal static void Clear()
        {
            Queue.Clear();
            Queued.Clear();
        }

        public static bool IsRebuildingLayout() => isRebuilding;

        public static void RegisterCanvasElementForLayoutRebuild(ICanvasElement element)
        {
            if (Queued.Add(element))
                Queue.Add(element);
        }
    }

    public sealed class LayoutRebuilder : ICanvasElement
    {
        static readonly Dictionary<RectTransform, LayoutRebuilder> ByRoot =
            new Dictionary<RectTransform, LayoutRebuilder>();

        public Transform transform { get; private set; }
        public bool IsDestroyed() => transform == null;
        public void LayoutComplete() { }
        public void GraphicUpdateComplete() { }

        public void Rebuild(CanvasUpdate executing)
        {
            if (executing == CanvasUpdate.Layout)
                ForceRebuildLayoutImmediate((RectTransform)transform);
        }

        public static void MarkLayoutForRebuild(RectTransform rect)
        {
            while (rect.parent != null && Has<ILayoutGroup>(rect.parent))
                rect = (RectTransform)rect.parent;
            if (!Has<ILayoutController>(rect))
                return;
            if (!ByRoot.TryGetValue(rect, out LayoutRebuilder rebuilder))
                ByRoot[rect] = rebuilder = new LayoutRebuilder { transform = rect };
            CanvasUpdateRegistry.RegisterCanvasElementForLayoutRebuild(rebuilder);
        }

        public static void ForceRebuildLayoutImmediate(RectTransform layoutRoot)
        {
            Upward(layoutRoot, element => element.CalculateLayoutInputHorizontal());
            Downward(layoutRoot, controller => controller.SetLayoutHorizontal());
            Upward(layoutRoot, element => element.CalculateLayoutInputVertical());
            Downward(layoutRoot, controller => controller.SetLayoutVertical());
        }

        static void Upward(Transform at, Action<ILayoutElement> action)
        {
            if (!Has<ILayoutElement>(at))
                return;
            for (int i = 0; i < at.childCount; i++)
                Upward(at.GetChild(i), action);
            Each(at, action);
        }

        static void Downward(Transform at, Action<ILayoutController> action)
        {
            if (!Has<ILayoutController>(at))
                return;
            Each(at, action, true);
            Each(at, action);
            for (int i = 0; i < at.childCount; i++)
                Downward(at.GetChild(i), action);
        }

        static void Each<T>(Transform at, Action<T> action, bool selfControllers = false)
        {
            List<Component> components = at.gameObject.components;
            for (int i = 0; i < components.Count; i++)
            {
                if (components[i] is T match && IsOn(match) && match is ILayoutSelfController == selfControllers)
                    action(match);
            }
        }

        internal static bool IsOn(object component) => ((Behaviour)component).isActiveAndEnabled;
        static bool Has<T>(Transform at) =>
            at.gameObject.components.Exists(component => component is T && IsOn(component));
    }

    public static class LayoutUtility
    {
        public static float GetMinWidth(RectTransform rect) => Read(rect, e => e.minWidth);
        public static float GetMinHeight(RectTransform rect) => Read(rect, e => e.minHeight);
        public static float GetPreferredWidth(RectTransform rect) =>
            Math.Max(GetMinWidth(rect), Read(rect, e => e.preferredWidth));
        public static float GetPreferredHeight(RectTransform rect) =>
            Math.Max(GetMinHeight(rect), Read(rect, e => e.preferredHeight));
        public static float GetPreferredSize(RectTransform rect, int axis) =>
            axis == 0 ? GetPreferredWidth(rect) : GetPreferredHeight(rect);
        public static float GetFlexibleSize(RectTransform rect, int axis) =>
            axis == 0 ? Read(rect, e => e.flexibleWidth) : Read(rect, e => e.flexibleHeight);

        /// <summary>The highest priority that gives a value wins, and among equals the largest value.</summary>
        static float Read(RectTransform rect, Func<ILayoutElement, float> property)
        {
            (int priority, float value) best = (int.MinValue, 0);
            List<Component> components = rect.gameObject.components;
            for (int i = 0; i < components.Count; i++)
            {
                if (components[i] is ILayoutElement element && LayoutRebuilder.IsOn(element) &&
                    property(element) is var value && value >= 0 && (element.layoutPriority, value).CompareTo(best) > 0)
                    best = (element.layoutPriority, value);
            }
            return best.value;
        }
    }

    public class LayoutElement : UIBehaviour, ILayoutElement, ILayoutIgnorer
    {
        [SerializeField] Vector2 min = Vector2.one * -1, preferred = Vector2.one * -1, flexible = Vector2.one * -1;
        [SerializeField] bool ignores;

        public bool ignoreLayout { get => ignores; set => Set(out ignores, value); }
        public float minWidth { get => min.x; set => Set(out min.x, value); }
        public float minHeight { get => min.y; set => Set(out min.y, value); }
        public float preferredWidth { get => preferred.x; set => Set(out preferred.x, value); }
        public float preferredHeight { get => preferred.y; set => Set(out preferred.y, value); }
        public float flexibleWidth { get => flexible.x; set => Set(out flexible.x, value); }
        public float flexibleHeight { get => flexible.y; set => Set(out flexible.y, value); }
        public int layoutPriority => 1;
        public void CalculateLayoutInputHorizontal() { }
        public void CalculateLayoutInputVertical() { }
        protected override void OnEnable() => LayoutRebuilder.MarkLayoutForRebuild((RectTransform)transform);
        protected override void OnDisable() => OnEnable();

        void Set<T>(out T field, T value)
        {
            field = value;
            OnEnable();
        }
    }

    public class ContentSizeFitter : UIBehaviour, ILayoutSelfController
    {
        public enum FitMode { Unconstrained, MinSize, PreferredSize }

        public FitMode horizontalFit { get; set; }
        public FitMode verticalFit { get; set; }
        public void SetLayoutHorizontal() => Fit(horizontalFit, 0);
        public void SetLayoutVertical() => Fit(verticalFit, 1);
        protected override void OnEnable() => LayoutRebuilder.MarkLayoutForRebuild((RectTransform)transform);
        protected override void OnRectTransformDimensionsChange() => OnEnable();

        void Fit(FitMode mode, int axis)
        {
            var rect = (RectTransform)transform;
            if (mode == FitMode.PreferredSize)
                rect.SetSizeWithCurrentAnchors((RectTransform.Axis)axis, LayoutUtility.GetPreferredSize(rect, axis));
        }
    }

    /// <summary>
    /// Always gives children their preferred sizes along its axis. It never shrinks or grows them there.
    /// </summary>
    public abstract class HorizontalOrVerticalLayoutGroup : UIBehaviour, ILayoutElement, ILayoutGroup
    {
        Vector2 preferred = Vector2.zero;

        public float spacing { get; set; }
        public bool childControlWidth { get; set; }
        public bool childControlHeight { get; set; }
        public bool childForceExpandWidth { get; set; }
        public bool childForceExpandHeight { get; set; }
        public float minWidth => 0;
        public float minHeight => 0;
        public float preferredWidth => preferred.x;
        public float preferredHeight => preferred.y;
        public float flexibleWidth => 0;
        public float flexibleHeight => 0;
        public int layoutPriority => 0;
        public void CalculateLayoutInputHorizontal() => Pass(0, false);
        public void CalculateLayoutInputVertical() => Pass(1, false);
        public void SetLayoutHorizontal() => Pass(0, true);
        public void SetLayoutVertical() => Pass(1, true);
        protected override void OnEnable() => LayoutRebuilder.MarkLayoutForRebuild((RectTransform)transform);
        void OnTransformChildrenChanged() => OnEnable();

        protected override void OnRectTransformDimensionsChange()
        {
            if (!CanvasUpdateRegistry.IsRebuildingLayout())
                OnEnable();
        }

        void Pass(int axis, bool places)
        {
            bool along = this is VerticalLayoutGroup == (axis == 1);
            float room = ((RectTransform)transform).rect.size[axis], next = 0, end = 0;
            for (int i = 0; i < transform.childCount; i++)
            {
                var child = (RectTransform)transform.GetChild(i);
                float size = LayoutUtility.GetPreferredSize(child, axis);
                if (places)
                {
                    size = along ? size : LayoutUtility.GetFlexibleSize(child, axis) > 0 ? room : Math.Min(size, room);
                    child.anchorMin = child.anchorMax = Vector2.up;
                    child.SetSizeWithCurrentAnchors((RectTransform.Axis)axis, size);
                    Vector2 position = child.anchoredPosition;
                    position[axis] = axis == 0 ? next + size * child.pivot.x : -next - size * (1 - child.pivot.y);
                    child.anchoredPosition = position;
                }
                end = Math.Max(end, next + size);
                next = along ? end + spacing : 0;
            }
            if (!places)
                preferred[axis] = end;
        }
    }

    public class HorizontalLayoutGroup : HorizontalOrVerticalLayoutGroup { }
    public class VerticalLayoutGroup : HorizontalOrVerticalLayoutGroup { }

    /// <summary>Only lets the sample compile.</summary>
    public class GridLayoutGroup : UIBehaviour
    {
        public enum Constraint { Flexible, FixedColumnCount }

        public Constraint constraint { get; set; }
        public int constraintCount { get; set; }
        public Vector2 cellSize { get; set; }
        public Vector2 spacing { get; set; }
    }
}
