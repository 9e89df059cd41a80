using System;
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
        /// <summary>A borrowed list. Reading a layout element can run any code, so several may be in use.</summary>
        public readonly struct Found : IDisposable
        {
            public readonly List<Component> Components;

            public Found(List<Component> components) => Components = components;
            public void Dispose() => Spare.Push(Components);
        }

        static readonly Stack<List<Component>> Spare = new Stack<List<Component>>();

        public static bool Has<T>(Transform transform)
        {
            using Found found = Find<T>(transform);
            return found.Components.Count > 0;
        }

        public static bool IsIgnored(Transform transform)
        {
            using Found found = Find<ILayoutIgnorer>(transform);
            foreach (Component ignorer in found.Components)
            {
                if (((ILayoutIgnorer)ignorer).ignoreLayout)
                    return true;
            }
            return false;
        }

        /// <summary>
        /// Whether a stock group or fitter reads this object's preferred size and gives it its real one.
        /// </summary>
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

        /// <summary>
        /// Rebuilds the fitters and groups that were stretched along with an object. They ask for that themselves, but
        /// uGUI drops a request that comes after its Layout stage.
        /// </summary>
        public static void RebuildStretched(Transform resized)
        {
            if (resized.childCount == 0)
                return;
            // A group has resized and rebuilt its own children.
            bool isGroup = Has<ILayoutGroup>(resized);
            for (int i = 0; i < resized.childCount; i++)
            {
                if (!(resized.GetChild(i) is RectTransform child) || !child.gameObject.activeSelf ||
                    (!isGroup && child.anchorMin == child.anchorMax))
                    continue;
                if (!isGroup && Has<ILayoutController>(child))
                    LayoutRebuilder.ForceRebuildLayoutImmediate(child);
                RebuildStretched(child);
            }
        }

        /// <summary>The enabled components of a type, apart from our own.</summary>
        public static Found Find<T>(Transform transform)
        {
            List<Component> all = Spare.Count > 0 ? Spare.Pop() : new List<Component>();
            transform.GetComponents(typeof(T), all);
            for (int i = all.Count - 1; i >= 0; i--)
            {
                if (all[i] is LayoutMember || (all[i] is Behaviour behaviour && !behaviour.isActiveAndEnabled))
                    all.RemoveAt(i);
            }
            return new Found(all);
        }
    }
}
