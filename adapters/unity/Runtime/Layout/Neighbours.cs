using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>A component that places its object's children without being an ILayoutGroup.</summary>
    internal interface IPlacesChildren { }

    /// <summary>Questions about the other layout components on an object.</summary>
    internal static class Neighbours
    {
        static readonly List<Component> Found = new List<Component>();

        public static bool Has<T>(Transform transform) => Enabled<T>(transform).Count > 0;

        public static bool IsIgnored(Transform transform)
        {
            foreach (Component ignorer in Enabled<ILayoutIgnorer>(transform))
            {
                if (((ILayoutIgnorer)ignorer).ignoreLayout)
                    return true;
            }
            return false;
        }

        /// <summary>Whether a stock group or fitter reads this object's preferred size and gives it its real one.</summary>
        public static bool IsSizedByOthers(Transform transform)
        {
            if (Has<ILayoutSelfController>(transform))
                return true;
            Transform parent = transform.parent;
            // A ScrollRect is a group that sizes only its viewport and bars.
            return parent != null && Has<ILayoutGroup>(parent) && !Has<ScrollRect>(parent) && !IsIgnored(transform);
        }

        public static RectTransform OutermostGroup(RectTransform transform)
        {
            while (transform.parent is RectTransform parent && Has<ILayoutGroup>(parent))
                transform = parent;
            return transform;
        }

        /// <summary>The list is valid until the next call.</summary>
        public static List<Component> Enabled<T>(Transform transform)
        {
            transform.GetComponents(typeof(T), Found);
            for (int i = Found.Count - 1; i >= 0; i--)
            {
                if (Found[i] is LayoutMember || (Found[i] is Behaviour behaviour && !behaviour.isActiveAndEnabled))
                    Found.RemoveAt(i);
            }
            return Found;
        }
    }
}
