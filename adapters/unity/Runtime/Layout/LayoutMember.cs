using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Passes Unity's messages on to a node. It is a layout controller but not an ILayoutGroup, so when a text or image
    /// asks for a rebuild, uGUI rebuilds that one object instead of the whole tree, and so tells us which one changed.
    /// </summary>
    public abstract class LayoutMember : UIBehaviour, ILayoutElement, ILayoutController
    {
        // Unity does not save this, so after a domain reload OnEnable gathers everything anew.
        internal readonly Node Node;

        private protected LayoutMember() => Node = new Node(this);

        float ILayoutElement.minWidth => Node.OwnTree?.Minimum(0) ?? -1;
        float ILayoutElement.minHeight => Node.OwnTree?.Minimum(1) ?? -1;
        float ILayoutElement.preferredWidth => Node.OwnTree?.Preferred(0) ?? -1;
        float ILayoutElement.preferredHeight => Node.OwnTree?.Preferred(1) ?? -1;
        float ILayoutElement.flexibleWidth => Node.OwnTree?.Flexible(0) ?? -1;
        float ILayoutElement.flexibleHeight => Node.OwnTree?.Flexible(1) ?? -1;
        int ILayoutElement.layoutPriority => 0;

        // ILayoutElement has these from uGUI 2.6. Being public, they compile before that too.
        public float maxWidth => float.PositiveInfinity;
        public float maxHeight => float.PositiveInfinity;

        void ILayoutElement.CalculateLayoutInputHorizontal()
        {
            Node.Notice();
            if (Node.Parent == null)
                Scheduler.Gather();
        }

        void ILayoutElement.CalculateLayoutInputVertical() { }
        void ILayoutController.SetLayoutHorizontal() { }
        void ILayoutController.SetLayoutVertical() => Node.OwnTree?.Arrange();

        protected override void OnEnable() => Node.Mark(Dirt.All);
        protected override void OnRectTransformDimensionsChange() => Node.Notice();

        protected override void OnDisable()
        {
            bool wasRoot = Node.OwnTree != null;
            Node.Leave();
            if (wasRoot)
                LayoutRebuilder.MarkLayoutForRebuild(Node.Transform);
        }

        protected override void OnTransformParentChanged()
        {
            if (Node.Parent != null && Node.Parent.Transform != transform.parent)
                Node.Leave();
            Node.Mark(Dirt.Self);
        }
    }
}
