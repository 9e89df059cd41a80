using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// What an object's layout elements ask for on one axis. LayoutUtility gives the same numbers, but searches the
    /// object's components anew for each, and that search is most of the cost of reading.
    /// </summary>
    internal readonly struct Wish
    {
        /// <summary>The highest priority that gives a value wins, and among equals the largest value.</summary>
        struct Best
        {
            public float Value;
            public bool IsGiven;
            int priority;

            public void Offer(float value, int at)
            {
                if (value >= 0 && (!IsGiven || at > priority || (at == priority && value > Value)))
                    (Value, priority, IsGiven) = (value, at, true);
            }
        }

        public readonly float Min, Preferred, Flexible;
        /// <summary>Nothing asks for a size, unless it is an Image that suits any.</summary>
        public readonly bool IsSilent;
        /// <summary>Whether the height may depend on the width.</summary>
        public readonly bool MayWrap;

        public Wish(Transform transform, int axis)
        {
            Best min = default, preferred = default, flexible = default;
            (float Value, int Priority) max = (float.PositiveInfinity, int.MinValue);
            (IsSilent, MayWrap) = (true, false);
            using var found = Neighbours.Find<ILayoutElement>(transform);
            foreach (ILayoutElement element in found.Components)
            {
                Calculate(element, axis);
                var (least, liked, weight) = axis == 0
                    ? (element.minWidth, element.preferredWidth, element.flexibleWidth)
                    : (element.minHeight, element.preferredHeight, element.flexibleHeight);
                int priority = element.layoutPriority;
                min.Offer(least, priority);
                preferred.Offer(liked, priority);
                flexible.Offer(weight, priority);
#if GESSO_UGUI_MAX_SIZES
                if ((axis == 0 ? element.maxWidth : element.maxHeight) is var most && most >= 0 &&
                    (priority > max.Priority || (priority == max.Priority && most < max.Value)))
                    max = (most, priority);
#endif
                IsSilent &= element is Image image ? liked <= 0 || image.type is Image.Type.Sliced or Image.Type.Tiled
                    : least < 0 && liked < 0;
                MayWrap |= element.GetType() != typeof(Image) && element.GetType() != typeof(LayoutElement);
            }
            (Min, Preferred, Flexible) =
                (min.Value, Mathf.Max(min.Value, Mathf.Min(preferred.Value, max.Value)), flexible.Value);
        }

        /// <summary>An element's numbers need not hold before this. A group has had it in its own rebuild.</summary>
        static void Calculate(ILayoutElement element, int axis)
        {
            if (element is ILayoutGroup)
                return;
            if (axis == 0)
                element.CalculateLayoutInputHorizontal();
            else
                element.CalculateLayoutInputVertical();
        }
    }
}
