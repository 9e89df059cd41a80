using UnityEngine;

namespace Gesso
{
    /// <summary>
    /// Sizes this object and arranges its children. A child with no GessoLayout takes the size that its layout
    /// elements prefer.
    /// </summary>
    [AddComponentMenu("Layout/Gesso Layout"), ExecuteAlways, DisallowMultipleComponent]
    [RequireComponent(typeof(RectTransform))]
    public sealed class GessoLayout : LayoutMember
    {
        [SerializeField] Style style;
        [Tooltip("Leaves the children to their own anchors, as a Slider needs.")]
        [SerializeField] bool leaveChildren;

        public Style Style
        {
            get => style;
            set => Edit() = value;
        }

        public bool LeaveChildren
        {
            get => leaveChildren;
            set
            {
                leaveChildren = value;
                Node.Mark(Dirt.All);
            }
        }

        /// <summary>
        /// For changing a field in place: <c>layout.Edit().width = 120</c>. Do not keep the reference.
        /// </summary>
        public ref Style Edit()
        {
            Node.Mark(Dirt.Self);
            return ref style;
        }

        /// <summary>
        /// Lays out what has been edited without waiting for the end of the frame. uGUI reports a changed text or
        /// sprite only then, so after one of those call LayoutRebuilder.ForceRebuildLayoutImmediate on the root.
        /// </summary>
        public static void Flush() => Scheduler.Flush();

        internal ref readonly Style Authored => ref style;

        void OnTransformChildrenChanged() => Node.Mark(Dirt.All);
        protected override void OnDidApplyAnimationProperties() => Node.Mark(Dirt.Self);

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            if (isActiveAndEnabled)
                Node.Mark(Dirt.All);
        }

        // Adding the component leaves the object the size it was.
        protected override void Reset()
        {
            Vector2 size = ((RectTransform)transform).rect.size;
            bool nested = transform.parent != null && transform.parent.TryGetComponent(out GessoLayout _);
            style.width = nested ? size.x : Size.Fill();
            style.height = nested ? size.y : Size.Fill();
            Node.Mark(Dirt.All);
        }
#endif
    }
}
